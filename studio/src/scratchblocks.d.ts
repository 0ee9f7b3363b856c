// The package has no declarations of its own.
declare module "scratchblocks/browser.es.js";
