/**
 * Add a `body`, `collider` or `joint` member to give `userData` your own type:
 * `declare module '@anyphys/core' { interface UserData { body: Enemy } }`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be augmented
export interface UserData {}

export type UserDataOf<K extends string> = K extends keyof UserData ? UserData[K] : unknown;
