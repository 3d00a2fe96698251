// The build writes this at the top of the service worker.
declare const BUILD: { app: string; checksums: Record<string, string> };
