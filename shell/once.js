// Calls share one attempt, and one that failed is made again.
export function once(attempt) {
  let made;
  return () => (made ??= attempt().catch((error) => ((made = undefined), Promise.reject(error))));
}
