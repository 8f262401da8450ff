import { z } from 'zod';
import { agentMethods, ToolFilter } from './agent.ts';
import { hookedMethods } from './hooked.ts';
import { method, Nothing } from './method.ts';
import { userMethods } from './user.ts';

export { MAX_MESSAGE_BYTES, PROTOCOL } from './protocol.ts';

export const Status = z.object({
  pid: z.int(),
  host: z.enum(['window', 'headless']),
  version: z.string(),
  build: z.string(),
  protocol: z.int(),
  data_dir: z.string(),
  filter: ToolFilter,
});
export type Status = z.infer<typeof Status>;

/** Every method of the app, with the schemas of its request and response. */
export const contract = {
  status: method(Nothing, Status),
  ...agentMethods,
  ...hookedMethods,
  ...userMethods,
};

export type Method = keyof typeof contract;
/** A request as a client writes it. */
export type Request<M extends Method> = z.input<(typeof contract)[M]['request']>;
/** A request as a handler gets it, with its defaults filled in. */
export type Params<M extends Method> = z.output<(typeof contract)[M]['request']>;
export type Response<M extends Method> = z.output<(typeof contract)[M]['response']>;

/** `signal` aborts when the caller has cancelled or gone, so that no answer can reach it. */
export type Handlers<M extends Method = Method> = {
  [Name in M]: (
    params: Params<Name>,
    signal?: AbortSignal,
  ) => Response<Name> | Promise<Response<Name>>;
};

export type Call = <M extends Method>(method: M, request: Request<M>) => Promise<Response<M>>;

export type CancellableCall = <M extends Method>(
  method: M,
  request: Request<M>,
  signal?: AbortSignal,
) => Promise<Response<M>>;
