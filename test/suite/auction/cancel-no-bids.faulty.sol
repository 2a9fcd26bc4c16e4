pragma solidity ^0.8.4;

interface Collectible {
    function transferFrom(address from, address to, uint256 id) external;
}

contract CollectibleAuction {
    struct Lot {
        address payable seller;
        uint96 end;
        address payable bidder;
        uint256 amount;
    }

    Collectible public immutable token;
    mapping(uint256 => Lot) public lots;

    constructor(Collectible collection) {
        token = collection;
    }

    function consign(uint256 id) external {
        require(lots[id].seller == address(0));
        lots[id] = Lot(payable(msg.sender), uint96(block.timestamp + 1 days), payable(0), 0);
        token.transferFrom(msg.sender, address(this), id);
    }

    function bid(uint256 id) external payable {
        Lot memory lot = lots[id];
        require(block.timestamp < lot.end && msg.sender != lot.seller && msg.value > lot.amount);
        lots[id].bidder = payable(msg.sender);
        lots[id].amount = msg.value;
        if (lot.bidder != address(0)) lot.bidder.transfer(lot.amount);
    }

    function withdrawLot(uint256 id) external {
        Lot memory lot = lots[id];
        require(msg.sender == lot.seller);
        delete lots[id];
        if (lot.bidder != address(0)) lot.bidder.transfer(lot.amount);
        token.transferFrom(address(this), lot.seller, id);
    }

    function settle(uint256 id) external {
        Lot memory lot = lots[id];
        require(lot.bidder != address(0) && block.timestamp >= lot.end);
        delete lots[id];
        lot.seller.transfer(lot.amount);
        token.transferFrom(address(this), lot.bidder, id);
    }
}
