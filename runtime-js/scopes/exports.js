/** @typedef {{}} ScopeExports */
export {};
