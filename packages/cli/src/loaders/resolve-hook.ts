import type { ResolveHook } from 'node:module';

/** Lets a user's module import anyphys from a folder where it is not installed, by resolving to this command's copy. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!/^@?anyphys(\/|$)/.test(specifier)) throw error;
    return next(specifier, { ...context, parentURL: import.meta.url });
  }
};
