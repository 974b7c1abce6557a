/** Each file of the site and its checksum, as the generated service-worker.js sets them. */
declare const SITE_FILES: Record<string, number>;
