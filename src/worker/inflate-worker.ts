// Inflates the backbone while the tagger's worker fetches, checks and stores it.
import { Inflater } from './inflater.ts';
import { offer } from './offer.ts';

offer(new Inflater());
