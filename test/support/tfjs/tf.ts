// tfjs, set up once: import it from here.
import { enableProdMode, setBackend } from '@tensorflow/tfjs';

// Otherwise tfjs prints an advertisement for its native backend in Node.
enableProdMode();
await setBackend('cpu');

export * from '@tensorflow/tfjs';
