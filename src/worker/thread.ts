import type { ThreadSetup } from '../model/engines/wasm/host.ts';
import { serveJobs } from '../model/engines/wasm/jobs.ts';

addEventListener('message', ({ data }: MessageEvent<ThreadSetup>) => void serveJobs(data), { once: true });
