/** The page's views, each with the code that only it needs. */
export const VIEWS = {
  tag: () => Promise.resolve(),
  resumes: () => import('./resumes/view.ts'),
  redact: () => import('./redact/view.ts'),
  review: () => import('./review/panel.ts'),
  train: () => import('./train/view.ts'),
  library: () => import('./library/view.ts'),
};

export type View = keyof typeof VIEWS;

export const VIEW_NAMES = Object.keys(VIEWS) as View[];

/** The view is the address's fragment, so that Back and a reload work. */
export function viewInUrl(): View {
  return VIEW_NAMES.find((view) => location.hash === `#${view}`) ?? 'tag';
}
