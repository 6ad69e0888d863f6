"""What lets a browser play without the server, and takes the play in afterwards."""
