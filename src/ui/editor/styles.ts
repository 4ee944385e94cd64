import { css } from 'lit';

// `.cm-editor` is repeated in front of CodeMirror's classes to outrank its base theme.
export const editorStyles = css`
  :host {
    display: block;
    min-height: 0;
    font-size: clamp(1.125rem, 0.95rem + 0.5vw, 1.3125rem);
  }
  .cm-editor {
    height: 100%;
  }
  .cm-editor.cm-focused {
    outline: none; /* The card around it shows the focus. */
  }
  .cm-editor .cm-scroller {
    /* A Latin font in front would draw the quotation marks and dashes too narrow. */
    font-family: var(--chinese-fonts);
    line-height: 2.55;
    scrollbar-width: thin;
  }
  .cm-editor .cm-scroller .cm-content {
    padding: 1.1em clamp(1rem, 3vw, 2.25rem) 5.5rem;
    caret-color: var(--accent);
    outline: none;
  }
  .cm-editor .cm-line {
    padding: 0 0 0.55em;
  }
  .cm-editor .cm-placeholder {
    color: var(--muted);
  }

  mark {
    position: relative;
    padding-bottom: 0.06em;
    /* Inset by a pixel on each side, so that neighbours stay apart without moving the text. */
    background:
      linear-gradient(var(--label-stroke) 0 0) bottom / calc(100% - 2px) 2px no-repeat,
      linear-gradient(var(--label-fill) 0 0) center / calc(100% - 2px) 100% no-repeat;
    color: inherit;
    border-radius: 5px 5px 0 0;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  /* The label stands between the lines, so that the text does not reflow as entities come and go. */
  mark::after {
    content: attr(data-caption);
    position: absolute;
    top: 0;
    left: 2px;
    translate: 0 -100%;
    color: var(--label-text);
    font-size: 0.6875rem;
    font-weight: 700;
    line-height: 1.3;
    white-space: nowrap;
    pointer-events: none;
  }
  /* One character is narrower than its label, as in 中美. */
  mark.narrow {
    padding-inline: 0.22em;
  }
  mark.selected {
    border-radius: 4px;
    background: var(--label-text);
    color: var(--card);
  }
  @media (forced-colors: active) {
    mark {
      text-decoration: underline;
    }
    mark.selected {
      outline: 2px solid;
    }
  }
`;
