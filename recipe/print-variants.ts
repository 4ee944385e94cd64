// Prints the table that `zhuanming train --variants` takes, so that a head with no backbone reads both scripts.
import { simplifiedForms } from './variants.ts';

console.log(JSON.stringify(Object.fromEntries(simplifiedForms())));
