import { type TransferHandler, transferHandlers } from 'comlink';
import type { Message } from '../i18n/catalog.ts';
import { createError, describeError, RooftraceError } from '../i18n/error.ts';

// Comlink sends only a thrown error's name, text and stack. This handler keeps a RooftraceError's code and parameters.
const builtIn = transferHandlers.get('throw') as TransferHandler<{ value: unknown }, object>;

transferHandlers.set('throw', {
  canHandle: builtIn.canHandle,
  serialize: (thrown: { value: unknown }) =>
    thrown.value instanceof RooftraceError ? [describeError(thrown.value), []] : builtIn.serialize(thrown),
  deserialize(serialized: object) {
    if ('code' in serialized) throw createError(serialized as Message);
    return builtIn.deserialize(serialized);
  },
});
