import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(max: number, min = 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function seconds(text: string, least = 0): number {
  const value = text.trim() === '' ? Number.NaN : Number(text);
  if (value >= least && value <= 86_400) return value;
  throw new InvalidArgumentError(`Give a number of seconds from ${least} to 86400.`);
}

/** Gathers a list with commas in it, over as many uses of the option as there are. */
export function commaList(text: string, earlier: string[] = []): string[] {
  const items = text.split(',').map((item) => item.trim());
  if (items.includes('')) throw new InvalidArgumentError('Give names with a comma between them.');
  return [...earlier, ...items];
}

export function timeoutOption(): Option {
  return new Option('--timeout <seconds>', 'give up on a backend that makes no progress for this long')
    .argParser((text) => seconds(text, 0.1))
    .default(30);
}
