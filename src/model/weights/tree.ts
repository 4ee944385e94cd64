import type { Tensor } from './tensor.ts';

/** `Tree` with each leaf of type `From` replaced by one of type `To`. */
export type MappedTree<Tree, From, To> = Tree extends From
  ? To
  : { [Key in keyof Tree]: MappedTree<Tree[Key], From, To> };

type Shaped = Pick<Tensor, 'shape'>;

/** The type of a tree's leaves, which are the nodes with a `shape`. */
type LeafOf<Tree> = Tree extends Shaped
  ? Tree
  : Tree extends readonly (infer Item)[]
    ? LeafOf<Item>
    : { [Key in keyof Tree]-?: LeafOf<NonNullable<Tree[Key]>> }[keyof Tree];

/** Rebuilds a tree of weights leaf by leaf. A leaf's name is its path, such as `layers.0.qkv.bias`. */
export function mapTree<Tree extends object, To>(
  tree: Tree,
  convert: (leaf: LeafOf<Tree>, name: string) => To,
): MappedTree<Tree, Shaped, To> {
  const visit = (node: object, path: string[]): unknown => {
    if ('shape' in node) return convert(node as LeafOf<Tree>, path.join('.'));
    if (Array.isArray(node)) return node.map((child: object, i) => visit(child, [...path, String(i)]));
    const children = Object.entries(node) as [string, object][];
    return Object.fromEntries(children.map(([key, child]) => [key, visit(child, [...path, key])]));
  };
  return visit(tree, []) as MappedTree<Tree, Shaped, To>;
}

/** The leaves by name, in the order that `mapTree` visits them. */
export function flattenTree<Tree extends object>(tree: Tree): Map<string, LeafOf<Tree>> {
  const leaves = new Map<string, LeafOf<Tree>>();
  mapTree(tree, (leaf, name) => leaves.set(name, leaf));
  return leaves;
}
