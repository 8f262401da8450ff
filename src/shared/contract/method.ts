import { z } from 'zod';

/** One method of the contract: the schemas of what it takes and what it gives. */
export const method = <Request extends z.ZodType, Response extends z.ZodType>(
  request: Request,
  response: Response,
) => ({ request, response });

export const Nothing = z.object({});
export const Id = z.string().min(1).max(512);
export const Path = z.string().min(1).max(4096);
