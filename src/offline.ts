// `zhuanming/offline`: managing the weights that a browser keeps. Tagging needs none of it.
import baseUrls from 'virtual:weights/base';
import { BASE_CHECKPOINT, BASE_CONVERTED, BASE_VOCABULARY } from './tagger/base-files.ts';
import {
  backboneFile,
  DEFAULT_BACKBONE,
  headFiles,
  modelFiles,
  type BackboneName,
} from './tagger/catalogue.ts';
import type { LoadOptions, TaggerOptions } from './tagger/types.ts';
import baseServiceUrl from './worker/base-service.ts?worker&url';
import { Connection } from './worker/connection.ts';
import { bundledUrls, locate } from './worker/locations.ts';
import type { BaseService, WeightSet } from './worker/protocol.ts';
import { WeightCache } from './worker/weight-cache.ts';

export { DEFAULT_HUB } from './tagger/base-files.ts';

// Named here, so that only an app which can add the base backbone is built with its heads.
Object.assign(bundledUrls, baseUrls);

export type WeightsOptions = Pick<TaggerOptions, 'weightsUrl'>;

/** In bytes: what `addBase` fetches from a hub, and what it keeps, which is also the size of the file it takes. */
export const BASE_SIZES = {
  download: BASE_CHECKPOINT.bytes + BASE_VOCABULARY.bytes,
  stored: BASE_CONVERTED.bytes,
};

/** Whether this browser holds the base backbone. */
export async function hasBase({ weightsUrl }: WeightsOptions = {}): Promise<boolean> {
  const { weights } = locate(weightsUrl);
  const cache = await WeightCache.open(weights).catch(() => undefined);
  return cache?.has(weights.files[backboneFile('base')]) ?? false;
}

/**
 * Stores the base backbone and its heads, from the address of the Hugging Face hub or a mirror, or from the file
 * that `zhuanming weights base` writes. Progress is that of the hub's download, after which it is converted.
 */
export async function addBase(
  source: string | URL | File,
  options: LoadOptions & WeightsOptions = {},
): Promise<void> {
  const from = source instanceof File ? source : hubAddress(source);
  const { weights } = locate(options.weightsUrl);
  // First, so that a browser which refuses storage says so before the long download.
  await store(headFiles('base'), weights, { signal: options.signal });
  const connection = new Connection<BaseService>(baseServiceUrl, 'The worker that adds the base backbone');
  try {
    await connection.call((id) => connection.service.add(id, from, weights), options);
  } finally {
    connection.end();
  }
}

export async function removeBase({ weightsUrl }: WeightsOptions = {}): Promise<void> {
  const { weights } = locate(weightsUrl);
  const cache = await WeightCache.open(weights);
  for (const file of [backboneFile('base'), ...headFiles('base')]) await cache.remove(weights.files[file]);
}

/** Stores a backbone with all its built-in heads, and `lite`, so that each model works offline. Fails if they cannot be kept. */
export async function cacheWeights(
  backbone: BackboneName = DEFAULT_BACKBONE,
  options: LoadOptions & WeightsOptions = {},
): Promise<void> {
  await store(modelFiles(backbone), locate(options.weightsUrl).weights, options);
}

/** Removes all weights, the base backbone too, for every app of this origin. Running taggers carry on. */
export function clearWeights(): Promise<void> {
  return WeightCache.clear();
}

async function store(names: string[], weights: WeightSet, options: LoadOptions): Promise<void> {
  const files = names.map((name) => weights.files[name]);
  await (await WeightCache.open(weights)).storeAll(files, options);
}

function hubAddress(source: string | URL): string {
  const address = String(source).trim();
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  throw new Error(`"${address}" is not a hub's address. Give one that begins with https://.`);
}
