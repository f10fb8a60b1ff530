import {
  createMessage,
  formatMessage,
  type Message,
  type MessageArguments,
  type MessageCode,
  type MessageParameters,
} from './catalog.ts';

/** An error that the user can act on. `message` is its English wording; programs read `code` and `parameters`. */
export class RooftraceError<C extends MessageCode = MessageCode> extends Error implements Message {
  readonly code: C;
  readonly parameters: MessageParameters<C> & object;

  constructor(code: C, ...[parameters, options]: MessageArguments<C, [options?: ErrorOptions]>) {
    super(formatMessage({ code, parameters }), options);
    this.code = code;
    this.parameters = (parameters ?? {}) as MessageParameters<C> & object;
  }
}

/** The error for a message that was created or received as data. */
export const createError = ({ code, parameters }: Message, options?: ErrorOptions): RooftraceError =>
  new RooftraceError(code, ...([parameters, options] as MessageArguments<MessageCode, [ErrorOptions?]>));

export const hasErrorCode = <C extends MessageCode>(error: unknown, code: C): error is RooftraceError<C> =>
  error instanceof RooftraceError && error.code === code;

export const getErrorDetail = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Any thrown value as a message. */
export function describeError(error: unknown): Message {
  if (error instanceof RooftraceError) return { code: error.code, parameters: error.parameters };
  return createMessage('error.unexpected', { detail: getErrorDetail(error) });
}

/** Runs library code, and rethrows its errors as `code`, with the library's own text as the `detail` parameter. */
export async function wrapErrors<C extends MessageCode, T>(
  code: C,
  parameters: Omit<MessageParameters<C>, 'detail'>,
  run: () => T | Promise<T>,
): Promise<T> {
  try {
    return await run();
  } catch (cause) {
    if (cause instanceof RooftraceError || (cause as Error | undefined)?.name === 'AbortError') throw cause;
    throw createError({ code, parameters: { ...parameters, detail: getErrorDetail(cause) } }, { cause });
  }
}
