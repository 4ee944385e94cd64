// The files of the base backbone, which does not come with the package.
import { backboneFile } from './catalogue.ts';
import { hashedName, type Pin } from './pin.ts';

export const DEFAULT_HUB = 'https://huggingface.co';

export interface HubFile extends Pin {
  /** Its path under the hub's address. */
  path: string;
}

const REVISION = 'google-bert/bert-base-chinese/resolve/8f23c25b06e129b6c986331a13d8d025a92cf0ea';

export const BASE_CHECKPOINT: HubFile = {
  path: `${REVISION}/model.safetensors`,
  bytes: 411_553_788,
  sha256: '3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3',
};

export const BASE_VOCABULARY: HubFile = {
  path: `${REVISION}/vocab.txt`,
  bytes: 109_540,
  sha256: '45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c',
};

/** What the converter makes of them, the same on every machine. A change to the converter changes this too. */
export const BASE_CONVERTED: Pin = {
  bytes: 102_374_288,
  sha256: 'bd1dafccd2c1b9a2d175c22c3d077bea4983107dee08f5e5226419d67a120a4c',
};

export const BASE_HASHED_NAME = hashedName(backboneFile('base'), BASE_CONVERTED);
