"""The descent's own files, in a folder of its name. For rooms, pictures and set pieces it borrows the others' too."""
