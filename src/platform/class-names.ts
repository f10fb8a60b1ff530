/** Whether a class name from another tool denotes a kind of building. */
export const isBuildingClassName = (name: string) =>
  /build|roof|house|construction|建|房|屋/i.test(name) && !/^(non?|not)([\W_]|build)|^非/i.test(name);
