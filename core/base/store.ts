/** Small JSON values that a bot remembers between runs, for one profile on one target. */
export interface Store {
  get<T = unknown>(key: string): Promise<T | undefined>;
  /** Undefined removes the key. */
  set(key: string, value: unknown): Promise<void>;
  /** Changes a value in one step, so that a second run at the same time loses nothing. Resolves to the new value. */
  update<T>(key: string, change: (value: T | undefined) => T): Promise<T>;
}
