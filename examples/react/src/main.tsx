import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Game } from './game';

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Game />
  </StrictMode>,
);
