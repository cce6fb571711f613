"""Files on local disk or in Google Cloud Storage, behind one interface."""
