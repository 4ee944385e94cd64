// The redaction worker's entry. It has heads of its own, so the page's choice of model cannot weaken it.
import { findDetails } from '../extract/redact/find.ts';
import { openHeads } from '../extract/redact/heads.ts';
import type { Tagger } from '../tagger/types.ts';
import { cancel, untilCancelled } from './cancellation.ts';
import { offer, reporter } from './offer.ts';
import { browserPlatform } from './platform.ts';
import type { RedactService } from './redact-protocol.ts';

let tagger: Tagger;

offer<RedactService>({
  async open(id, { engine, locations }) {
    tagger = await openHeads(browserPlatform(locations), { engine, onProgress: reporter(id) });
  },
  find: (id, text, known) =>
    untilCancelled(id, async (signal) => {
      const [{ details }] = await findDetails(tagger, [text], { ...known, signal, onProgress: reporter(id) });
      return details;
    }),
  cancel,
});
