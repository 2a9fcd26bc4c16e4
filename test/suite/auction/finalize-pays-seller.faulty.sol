pragma solidity ^0.8.4;

contract GalleryAuction {
    address payable public immutable gallery;
    address payable public immutable artist;
    uint256 public immutable end;
    address payable public collector;
    uint256 public offer;
    bool public completed;

    error Refused();

    constructor(address payable seller) {
        gallery = payable(msg.sender);
        artist = seller;
        end = block.timestamp + 5 days;
    }

    function bid() external payable {
        if (block.timestamp >= end || msg.sender == artist || msg.sender == gallery) revert Refused();
        if (msg.value <= offer) revert Refused();
        if (offer > 0) collector.transfer(offer);
        collector = payable(msg.sender);
        offer = msg.value;
    }

    function complete() external {
        if (block.timestamp < end || completed) revert Refused();
        completed = true;
        uint256 fee = offer / 20;
        gallery.transfer(fee);
        payable(msg.sender).transfer(offer - fee);
    }
}
