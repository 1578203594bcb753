import { config } from 'zod';

// Zod otherwise tries `new Function`, which the page's Content-Security-Policy reports as a violation.
config({ jitless: true });
