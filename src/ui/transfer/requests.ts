// Any view may ask for files to go in or out. `zm-transfers` answers, and loads the code for it.
import type { WorkDocument } from '../../store/work-document.ts';

/** A dropped folder is an entry, which has yet to be walked. */
export type Picked = File | FileSystemEntry;

export type Transfer = { files: Picked[] } | { document: WorkDocument | undefined };

export const transfers = new EventTarget();

function request(detail: Transfer): void {
  transfers.dispatchEvent(new CustomEvent('request', { detail }));
}

export function openFiles(files: Picked[]): void {
  if (files.length) request({ files });
}

/** With no document, all of them. */
export function exportDocuments(document?: WorkDocument): void {
  request({ document });
}
