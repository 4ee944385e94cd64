export const DISPOSED = 'This tagger was disposed. Create a new one.';
