import type { EngineName, PeerSetup, Setup } from './protocol.ts';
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

type Export = Pick<PeerSetup, 'file' | 'dtype'>;

const EVERY_EXPORT = (['fused', 'model'] as const).flatMap((file) =>
  ['q8', 'uint8', 'q4', 'q4f16', 'fp16', 'fp32'].map((dtype): Export => ({ file, dtype })),
);

/** On a CPU, the winner of `--every-export`. No GPU has picked one, so there all that run on it take part. */
const LIKELY_EXPORTS = {
  wasm: [{ file: 'fused', dtype: 'q8' }],
  webgpu: EVERY_EXPORT.filter(({ dtype }) => !dtype.endsWith('8')),
} satisfies Record<EngineName, Export[]>;

/** Ours and the peers' alternate, so that a slow spell of the machine falls on both sides. */
export function contendersOn(engine: EngineName, everyExport = false): Contender[] {
  const peer = (name: string, setup: Export & Pick<PeerSetup, 'library' | 'wasmPaths'>): Contender => ({
    name: `${name}, ${setup.file === 'fused' ? 'fused' : 'unfused'} ${setup.dtype}`,
    role: 'peer',
    setup: {
      kind: 'peer',
      engine,
      models: ROUTES.models,
      model: PEER_MODEL,
      batchSizes: BATCH_SIZES[engine],
      ...setup,
    },
  });
  const runtime = ROUTES.runtime + RUNTIME_BUILDS[engine];
  const exports: Export[] = everyExport ? EVERY_EXPORT : LIKELY_EXPORTS[engine];
  const huggingface = exports.map((chosen) =>
    peer('@huggingface/transformers', {
      ...chosen,
      library: `${ROUTES.huggingface}transformers.min.js`,
      wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` },
    }),
  );
  // It has no WebGPU.
  const xenova = exports
    .filter(({ dtype }) => engine === 'wasm' && dtype === 'q8')
    .map((chosen) =>
      peer('@xenova/transformers', {
        ...chosen,
        library: `${ROUTES.xenova}transformers.min.js`,
        wasmPaths: ROUTES.xenova,
      }),
    );
  return [
    {
      name: 'zhuanming, all layers',
      role: 'same',
      setup: { kind: 'ours', engine, model: ROUTES.fullDepthHead, backbone: 'base' },
    },
    ...huggingface,
    { name: 'zhuanming, default model', role: 'default', setup: { kind: 'ours', engine, model: 'general' } },
    ...xenova,
  ];
}
