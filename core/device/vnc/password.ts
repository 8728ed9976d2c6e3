/** The variable of the environment that holds a VNC server's password. */
export const VNC_PASSWORD = "TAPWRIGHT_VNC_PASSWORD";
