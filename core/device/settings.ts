import { z } from "zod";

/** A profile's `device` section. Each target reads its own part, so one profile serves them all. */
export const deviceSettings = z.strictObject({
  kinds: z.array(z.string().min(1)).default([]).describe("Modules whose default exports are more kinds of target"),
  lookAfterEveryMove: z.boolean().optional().describe("Ignored: the bot always looks between two moves"),
  adb: z
    .strictObject({
      app: z
        .string()
        .regex(/^[A-Za-z]\w*(\.\w+)+$/, "Expected an Android package name, such as com.example.game")
        .optional()
        .describe("The app to start, and to restart when stuck"),
      host: z.string().optional().describe("The adb server's host"),
      port: z.int().min(1).max(65535).optional().describe("The adb server's port"),
      display: z
        .int()
        .min(0)
        .optional()
        .describe("The logical display to play on; by default, the one that the app is on"),
      reconnectSeconds: z.number().min(0).default(120).describe("How long to wait for a lost device"),
    })
    .prefault({}),
  browser: z
    .strictObject({
      headless: z.boolean().default(true),
      touch: z.boolean().default(false).describe("Send touches instead of mouse events"),
      width: z.int().min(100).max(8000).default(540),
      height: z.int().min(100).max(8000).default(960),
      scale: z.number().min(0.5).max(4).default(1).describe("Device pixels per CSS pixel"),
      userData: z.string().optional().describe("A folder that keeps cookies and logins between runs"),
      follow: z.array(z.string().min(1)).default([]).describe("Other sites whose new tabs are the game's own"),
      endpoint: z.string().optional().describe("A running browser's DevTools address"),
    })
    .prefault({}),
  practice: z
    .strictObject({
      surprises: z.boolean().default(true).describe("Adverts, pop-ups, lost taps and the like"),
      slow: z.boolean().default(false).describe("Looks and gestures cost what they do on a phone"),
    })
    .prefault({}),
});

export type DeviceSettings = z.output<typeof deviceSettings>;
