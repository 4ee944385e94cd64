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

/** A view that wants dropped files for itself cancels the `drop` event. */
export function dropFiles(files: Picked[]): void {
  if (transfers.dispatchEvent(new CustomEvent('drop', { detail: files, cancelable: true }))) openFiles(files);
}

/** With no document, all of them. */
export function exportDocuments(document?: WorkDocument): void {
  request({ document });
}
