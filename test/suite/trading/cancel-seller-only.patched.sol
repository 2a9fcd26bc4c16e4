pragma solidity ^0.8.4;

interface Artwork {
    function transferFrom(address from, address to, uint256 id) external;
}

contract ArtMarket {
    struct Listing {
        address seller;
        uint96 price;
    }

    mapping(Artwork => mapping(uint256 => Listing)) public listings;

    function list(Artwork collection, uint256 id, uint96 price) external {
        require(price > 0 && listings[collection][id].price == 0);
        listings[collection][id] = Listing(msg.sender, price);
        collection.transferFrom(msg.sender, address(this), id);
    }

    function delist(Artwork collection, uint256 id) external {
        Listing memory listing = remove(collection, id);
        require(listing.seller == msg.sender);
        collection.transferFrom(address(this), listing.seller, id);
    }

    function buy(Artwork collection, uint256 id) external payable {
        Listing memory listing = remove(collection, id);
        require(msg.value == listing.price);
        payable(listing.seller).transfer(msg.value);
        collection.transferFrom(address(this), msg.sender, id);
    }

    function remove(Artwork collection, uint256 id) private returns (Listing memory listing) {
        listing = listings[collection][id];
        require(listing.price > 0, "not listed");
        delete listings[collection][id];
    }
}
