#!/usr/bin/env node
// Stands in git, unlike the build, so that npm can link it before anything is compiled.
import "../../dist/core/cli/main.js";
