import '@fontsource-variable/inter/wght.css';
import './ui/theme.css';
import './ui/controls.css';
import './ui/surfaces.css';
import './ui/overlays.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queries } from './state/api.ts';
import { App } from './app/app.tsx';
import { followEvents } from './app/follow-events.ts';
import { restoreDrafts } from './comments/drafts.ts';

followEvents();
restoreDrafts();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <Tooltip.Provider delayDuration={500} disableHoverableContent>
        <App />
      </Tooltip.Provider>
    </QueryClientProvider>
  </StrictMode>,
);
