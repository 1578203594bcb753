/** Totals for the whole process. They are plain numbers, so that counting costs nothing; metrics read them. */
export const counters = { keyChanges: 0, lateKeys: 0, bytesDown: 0, racesFinished: 0 };
