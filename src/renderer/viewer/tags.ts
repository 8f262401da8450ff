/** The room that a change's number takes, in screen pixels. */
const TAG = { width: 20, height: 17 };

interface Corner {
  left: number;
  top: number;
}

/** How far each tag goes down from its box's corner, so that it covers no earlier one. */
export function spreadTags(corners: Corner[]): number[] {
  const placed: Corner[] = [];
  return corners.map(({ left, top: wanted }) => {
    const column = placed.filter((other) => Math.abs(other.left - left) < TAG.width);
    let top = wanted;
    for (const other of column.sort((a, b) => a.top - b.top)) {
      if (Math.abs(other.top - top) < TAG.height) top = other.top + TAG.height;
    }
    placed.push({ left, top });
    return top - wanted;
  });
}
