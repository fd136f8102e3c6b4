// Which rows of a long table are in the document. A position is how far it has scrolled, in rows.

const OVERSCAN = 8
/** Browsers cap an element's height, at 11 million pixels on a dense screen. A longer table skips rows as it scrolls. */
export const MOST_POSITIONS = 300_000

export interface RowWindow {
  first: number
  count: number
  /** The empty room above and below the drawn rows, in rows. */
  above: number
  below: number
}

/** The skipping is over a little before the end, since how far a table scrolls depends on the height of its heading. */
function skipping(rows: number, height: number): { most: number; perPosition: number } {
  const most = Math.max(0, rows - MOST_POSITIONS)
  return { most, perPosition: most / (MOST_POSITIONS - height - 2) }
}

export function windowAt(position: number, rows: number, height: number): RowWindow {
  const { most, perPosition } = skipping(rows, height)
  const above = Math.max(0, Math.min(position, rows - most - height) - OVERSCAN)
  const first = above + Math.min(most, Math.round(position * perPosition))
  const count = Math.min(height + 2 * OVERSCAN, rows - first)
  return { first, count, above, below: Math.max(0, rows - most - above - count) }
}

/** The position at which a row is at the top. */
export function positionOf(row: number, rows: number, height: number): number {
  const { most, perPosition } = skipping(rows, height)
  return Math.max(row / (1 + perPosition), row - most)
}
