/** Bad usage or unreadable input. The message names the cause and is shown without a stack; the CLI exits with 2. */
export class InputError extends Error {
  override name = 'InputError'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export const DISK_FULL = 'The disk is full. Free some space and run again.'

export function isDiskFull(error: unknown): boolean {
  const code = (error as { code?: unknown } | null | undefined)?.code
  return code === 'ENOSPC' || code === 'EDQUOT'
}
