'use client';

export { Vehicle, type VehicleProps } from './vehicle.js';
export { Wheel, type WheelProps } from './wheel.js';
