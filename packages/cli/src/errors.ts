/** A user's module may throw anything. */
export function messageOf(error: unknown): string {
  const { name, message } = Object(error);
  if (typeof message !== 'string') return String(error);
  return /^(Type|Syntax|Reference|Range)Error$/.test(name) ? `${name}: ${message}` : message;
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission denied',
};

/** Runs `task`, and puts the name of the file it concerns in front of any error. */
export async function about<T>(file: string, task: () => T | Promise<T>): Promise<T> {
  try {
    return await task();
  } catch (error) {
    const { code, syscall } = Object(error);
    throw new Error(`${file}: ${(syscall && FILE_PROBLEMS[code]) || messageOf(error)}`, { cause: error });
  }
}
