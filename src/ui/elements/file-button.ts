import { html, type TemplateResult } from 'lit';

/** A button that asks for files, or for a folder of them. */
export function fileButton(
  label: string,
  accept: string,
  onFiles: (files: File[]) => unknown,
  { folder = false } = {},
): TemplateResult {
  const choose = (): void => {
    const input = Object.assign(document.createElement('input'), {
      type: 'file',
      accept,
      multiple: true,
      webkitdirectory: folder,
    });
    input.onchange = () => onFiles([...(input.files ?? [])]);
    input.click();
  };
  return html`<button type="button" @click=${choose}>${label}</button>`;
}
