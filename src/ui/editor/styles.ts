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
  mark.selected::selection {
    background: none;
    color: inherit;
  }
  :host([provisional]) mark:not(.own, .selected) {
    border-bottom: 2px dashed var(--label-stroke);
    background: none;
  }
  mark.own::after {
    content: attr(data-caption) ' •';
  }

  .current {
    padding-block: 0.3em;
    border-radius: 4px;
    background: var(--well);
    box-shadow: 0 0 0 3px var(--well);
  }
  .checked {
    color: var(--muted);
  }
  .checked::before {
    content: '✓';
    margin-right: 0.15em;
    color: var(--good);
    font-size: 0.7em;
    font-weight: 700;
    vertical-align: 0.1em;
  }
  .offered {
    border-radius: 4px;
    outline: 2px dashed var(--focus);
  }
  .handles .caret {
    border-left: 2px solid var(--accent);
    margin-left: -1px;
    pointer-events: none;
  }
  .cm-editor:not(.cm-focused) .caret {
    opacity: 0.4;
  }
  .handles .handle {
    width: 1rem;
    margin-left: -0.5rem;
    background: linear-gradient(var(--focus) 0 0) center / 3px 100% no-repeat;
    cursor: ew-resize;
    touch-action: none;
  }
  .handles .handle::after {
    content: '';
    position: absolute;
    inset: 100% 0.15rem auto;
    height: 0.7rem;
    margin-top: -2px;
    border-radius: 50%;
    background: var(--focus);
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
