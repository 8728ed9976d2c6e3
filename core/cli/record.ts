export default async function record(): Promise<number> {
  return 0;
}
