// The page loads this too.
export const MAX_REQUEST_MEGABYTES = 25;
export const MAX_REQUEST_BYTES: number = MAX_REQUEST_MEGABYTES * 2 ** 20;
