from PyInstaller.utils.hooks import collect_data_files, copy_metadata

datas = collect_data_files("boresight", excludes=["**/__pycache__"]) + copy_metadata("boresight")
module_collection_mode = "pyz+py"  # compiled code is cached under a hash of its source files
