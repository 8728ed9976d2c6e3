// Preloaded to make the native modules whose paths match BROKEN_NATIVE fail as they would on an unsuited machine.
const { dlopen } = process;

process.dlopen = (module, file, ...rest) => {
  if (new RegExp(process.env.BROKEN_NATIVE).test(file)) throw new Error("wrong ELF class");
  return dlopen(module, file, ...rest);
};
