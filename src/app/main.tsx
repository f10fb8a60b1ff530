import '@mantine/core/styles.css';
import 'ol/ol.css';
import './app.css';
import { createTheme, MantineProvider } from '@mantine/core';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { language } from './language/translate.ts';
import { registerServiceWorker } from './startup/service-worker.ts';

const theme = createTheme({
  primaryShade: 8,
  defaultRadius: 'md',
  cursorType: 'pointer',
  // The placeholder is an element that a menu may not hold.
  components: { Menu: { defaultProps: { withInitialFocusPlaceholder: false } } },
});

document.documentElement.lang = language;

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <MantineProvider theme={theme} defaultColorScheme="auto">
      <App />
    </MantineProvider>
  </StrictMode>,
);

if (import.meta.env.PROD) registerServiceWorker();
