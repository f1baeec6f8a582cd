"""The scholar's operations, in a folder for each subject. The modules here serve them all."""
