/** A browser that refuses storage throws on any access. The app then runs without preferences. */
function accessStorage<Result>(operation: (storage: Storage) => Result): Result | undefined {
  try {
    return operation(window.localStorage);
  } catch {
    return undefined;
  }
}

export const readPreference = (name: string) =>
  accessStorage((storage) => storage.getItem(`rooftrace/${name}`) ?? undefined);

export function writePreference(name: string, value: string): void {
  accessStorage((storage) => storage.setItem(`rooftrace/${name}`, value));
}

export function deletePreference(name: string): void {
  accessStorage((storage) => storage.removeItem(`rooftrace/${name}`));
}
