const foldersOf = (root: string) => root.split(/[\\/]/).filter(Boolean);

/** A project's folder, with as many of its parents as it takes to tell it from the others. */
export function projectName(root: string, all: string[]): string {
  const others = all.filter((other) => other !== root);
  const ending = (path: string, depth: number) => foldersOf(path).slice(-depth).join('/');
  for (let depth = 1; depth <= foldersOf(root).length; depth++) {
    const name = ending(root, depth);
    if (!others.some((other) => ending(other, depth) === name)) return name;
  }
  return root;
}
