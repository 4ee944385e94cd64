import { remember } from '../remember.ts';
import { labelColours } from './colours.ts';
import { rectUnder, type EntityDetail, type MarkedEntity } from './events.ts';
import { measurable } from './geometry.ts';
import { boundsOf, type Piece } from './passages.ts';

export interface Mark {
  entity: MarkedEntity;
  pieces: Piece[];
}

let sheet: CSSStyleSheet | undefined;
const styledLabels = new Map<string, number>();

/** Draws one element's marks with the CSS Custom Highlight API, and knows which is where. */
export class Painter {
  entities: MarkedEntity[] = [];
  private ranges: [Highlight, StaticRange][] = [];
  /** Marks are listed in the groups that they came in, so that a pointer can pass over whole groups. */
  private groupsByParent = new Map<EventTarget | null, Set<Mark[]>>();

  constructor(private readonly element: Element) {}

  /** `marks` are near one another, and in order. */
  paint(marks: Mark[]): void {
    this.adoptStyles();
    for (const { entity, pieces } of marks) {
      this.entities.push(entity);
      const highlight = highlightOf(entity.label);
      for (const piece of pieces) {
        const range = new StaticRange(boundsOf([piece]));
        this.ranges.push([highlight.add(range), range]);
        remember(this.groupsByParent, piece.node.parentElement, () => new Set<Mark[]>()).add(marks);
      }
    }
  }

  clear(): void {
    for (const [highlight, range] of this.ranges) highlight.delete(range);
    this.entities = [];
    this.ranges = [];
    this.groupsByParent = new Map();
  }

  entityUnder(event: MouseEvent): EntityDetail | undefined {
    const under = (pieces: Piece[]): DOMRect | undefined =>
      rectUnder(event, measurable(pieces).getClientRects());
    for (const marks of this.groupsByParent.get(event.target) ?? []) {
      if (!under(marks.flatMap(({ pieces }) => pieces))) continue;
      for (const { entity, pieces } of marks) {
        const rect = under(pieces);
        if (rect) return { entity, rect };
      }
    }
    return undefined;
  }

  /** An adopted sheet adds no node, and reaches an element inside a shadow root. */
  private adoptStyles(): void {
    sheet ??= new CSSStyleSheet();
    const { adoptedStyleSheets } = this.element.getRootNode() as Partial<DocumentOrShadowRoot>;
    if (!adoptedStyleSheets?.includes(sheet)) adoptedStyleSheets?.push(sheet);
  }
}

function highlightOf(label: string): Highlight {
  const name = `zhuanming-${label}`;
  remember(styledLabels, label, () => {
    const { fill, line } = labelColours(label);
    // In a layer, so that any rule of the page's own wins.
    const rule = `@layer zhuanming { ::highlight(${CSS.escape(name)}) {
      background-color: ${fill}; text-decoration: underline 2px ${line}; text-underline-offset: 0.25em;
    } }`;
    return sheet?.insertRule(rule) ?? 0;
  });
  return remember(CSS.highlights, name, () => new Highlight());
}
