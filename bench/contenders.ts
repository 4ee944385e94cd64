import type { EngineName, Setup } from './protocol.ts';
import { PEER_MODEL, ROUTES } from './site.ts';

export interface Contender {
  name: string;
  /** `same` is ours with all of BERT's layers, as the peers run it; `default` is ours as users get it. */
  role: 'same' | 'default' | 'peer';
  setup: Setup;
}

const BATCH_SIZES = { wasm: [1, 4, 8], webgpu: [8, 32, 128] };

/** The plain build is half the size of the library's default, whose additions only WebGPU needs. */
const RUNTIME_BUILDS = { wasm: 'ort-wasm-simd-threaded', webgpu: 'ort-wasm-simd-threaded.asyncify' };

/** Ours and the peers' alternate, so that a slow spell of the machine falls on both sides. */
export function contendersOn(engine: EngineName): Contender[] {
  const peer = {
    kind: 'peer',
    engine,
    models: ROUTES.models,
    model: PEER_MODEL,
    batchSizes: BATCH_SIZES[engine],
  } as const;
  const runtime = ROUTES.runtime + RUNTIME_BUILDS[engine];
  const contenders: Contender[] = [
    {
      name: 'zhuanming, all layers',
      role: 'same',
      setup: { kind: 'ours', engine, model: ROUTES.fullDepthHead, backbone: 'base' },
    },
    {
      name: '@huggingface/transformers',
      role: 'peer',
      setup: {
        ...peer,
        library: `${ROUTES.huggingface}transformers.min.js`,
        wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` },
      },
    },
    { name: 'zhuanming, default model', role: 'default', setup: { kind: 'ours', engine, model: 'general' } },
  ];
  const xenova: Contender = {
    name: '@xenova/transformers',
    role: 'peer',
    setup: { ...peer, library: `${ROUTES.xenova}transformers.min.js`, wasmPaths: ROUTES.xenova },
  };
  // It has no WebGPU.
  return engine === 'wasm' ? [...contenders, xenova] : contenders;
}
