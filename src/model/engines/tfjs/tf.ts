// tfjs with its CPU backend and its gradients, without the layers, data and WebGL packages.
import '@tensorflow/tfjs-backend-cpu';
import '@tensorflow/tfjs-core/dist/register_all_gradients.js';
import { env } from '@tensorflow/tfjs-core';

// Otherwise tfjs prints an advertisement for its native backend in Node.
env().set('PROD', true);

export * from '@tensorflow/tfjs-core';
