import { workerData } from 'node:worker_threads';
import type { ThreadSetup } from '../model/engines/wasm/host.ts';
import { serveJobs } from '../model/engines/wasm/jobs.ts';

await serveJobs(workerData as ThreadSetup);
